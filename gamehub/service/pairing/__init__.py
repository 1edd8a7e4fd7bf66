"""Swiss pairing in worker processes."""

from gamehub.service.pairing.pairer import ProcessPairer

__all__ = ["ProcessPairer"]
