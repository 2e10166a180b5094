"""The bots that know Speedball GO."""
