"""What is known about how a cloud came to be. It decides which laws hold."""

from enum import Enum


class Sampling(Enum):
    INDEPENDENT = "generated, with independent continuous coordinates"
    DEPENDENT = "generated, with dependent coordinates"
    UNKNOWN = "drawn, edited or uploaded"
