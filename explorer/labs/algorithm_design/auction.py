"""A second-price auction with reserve price rho."""

import numpy as np

from explorer.core.types import Floats
from explorer.labs.algorithm_design.duals import Duals
from explorer.labs.algorithm_design.family import AlgorithmFamily


def auction_duals(bids: Floats) -> Duals:
    """Revenue for (instances, bidders) bids in [0, 1]: the second bid, then rho, then no sale."""
    top_two = np.sort(bids, axis=1)[:, -2:]
    utilities = top_two[:, :1] * (1.0, 0.0, 0.0)
    return Duals(top_two, utilities, np.broadcast_to((0.0, 1.0, 0.0), utilities.shape), 1.0)


def _sample(rng: np.random.Generator, count: int, bidders: int, shifted: bool) -> Floats:
    """Most bidders offer little, and about one in each auction is keen."""
    keen, place = np.moveaxis(rng.random((count, bidders, 2)), -1, 0)
    offers = 0.2 + 0.3 * place if shifted else 0.4 + 0.6 * place
    return np.where(keen < 1 / bidders, offers, 0.12 * place)


AUCTION = AlgorithmFamily(
    label="Auction reserve price",
    summary="The top bidder pays the second bid or the reserve ρ, or else walks away",
    parameter="reserve price ρ",
    utility="revenue",
    rho_max=1.0,
    piece_dimension=1,
    boundaries=lambda bidders: 2,
    sample=_sample,
    duals=auction_duals,
)
