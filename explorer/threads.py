"""One thread for linear algebra, in the app and the command. The library never calls this."""

import os

from threadpoolctl import threadpool_limits

_VARIABLES = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS")


def use_one_thread() -> None:
    """The matrices here are small, and on a busy machine threads mostly wait for one another.

    A number that the user has put in the environment stands.
    """
    if any(name in os.environ for name in _VARIABLES):
        return
    # The variables reach the libraries that load later, such as SciPy's own; the call, the rest.
    os.environ.update(dict.fromkeys(_VARIABLES, "1"))
    threadpool_limits(1, user_api="blas")
