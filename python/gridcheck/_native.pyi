from collections.abc import Mapping, Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

VERSION: str

def label(object: object) -> str: ...

@final
class Stop:
    def set(self) -> None: ...

@final
class Judge:
    def __new__(cls, keywords: Mapping[str, object]) -> Judge: ...
    @property
    def order(self) -> int | None: ...
    def expect_order(self, order: int) -> None: ...
    def order_of(self, grid: object) -> int | None: ...
    def arrays(
        self, cells: NDArray[Any], givens: NDArray[Any] | None, order: int, stop: Stop
    ) -> NDArray[np.int8]: ...
    def objects(
        self,
        grids: Sequence[object],
        givens: Sequence[object] | None,
        order: int | None,
        stop: Stop,
    ) -> NDArray[np.int8]: ...
    def explain(self, grid: object, givens: object, limit: int) -> list[dict[str, Any]]: ...
