"""What a finite sample can certify: boundaries of a 2D cloud and the laws of their risk."""

from explorer.core.checks import InputError

__all__ = ["InputError"]
