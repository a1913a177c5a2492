"""What Keymark does with its database. Views, commands and tasks all call these."""
