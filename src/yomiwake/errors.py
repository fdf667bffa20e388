"""The failures that a user can mend. The command line prints their message without a traceback."""


class YomiwakeError(Exception):
    """Base of every error that yomiwake raises on purpose."""


class InputError(YomiwakeError, ValueError):
    """A text, file or setting cannot be used as given."""


class BundleError(YomiwakeError):
    """A model bundle is missing, damaged, of the wrong kind or of a newer format."""


class DeviceError(YomiwakeError):
    """The device that was asked for is not available."""
