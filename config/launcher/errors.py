"""The failure that the launcher reports in one line."""


class LaunchError(Exception):
    """The service cannot start, for a reason that its operator can mend."""
