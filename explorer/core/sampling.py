"""What is known about how a cloud came to be. It decides which laws hold."""

from enum import Enum


class Sampling(Enum):
    INDEPENDENT = "generated, with independent continuous coordinates"
    DEPENDENT = "generated, with dependent coordinates"
    UNKNOWN = "drawn, edited or uploaded"

    @classmethod
    def of_generator(cls, independent: bool) -> "Sampling":
        return cls.INDEPENDENT if independent else cls.DEPENDENT
