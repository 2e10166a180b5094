"""The bots that know Card Soccer."""
