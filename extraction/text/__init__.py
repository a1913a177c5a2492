"""From text to tokens, tags and phrases, and the one matcher that compares them."""
