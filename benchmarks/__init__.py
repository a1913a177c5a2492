"""Every published figure of Keymark, measured again by `make benchmark`."""
