from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Encodes(Protocol):
    def encode(self, texts: Sequence[str]) -> "NDArray[np.float32]": ...
