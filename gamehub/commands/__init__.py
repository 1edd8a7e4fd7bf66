"""Commands give every door what its protocol lacks."""

from gamehub.commands.dispatch import Commands

__all__ = ["Commands"]
