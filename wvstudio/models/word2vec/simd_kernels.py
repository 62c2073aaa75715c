"""Vector registers for Numba kernels.

`Lanes` is one register of float32s. A `Tile` is six of them, one from each of six rows.
Both take + − × ÷, with each other and with numbers. Memory is reached by byte address.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

_FEATURES = config.CPU_FEATURES
if _FEATURES is None:
    _FEATURES = binding.get_host_cpu_features().flatten()
WIDTH = 16 if "+avx512f" in _FEATURES else 8
BYTES = 4 * WIDTH
ROWS = 6  # a word and five noise words; twice six registers also fit AVX2's sixteen
STRETCH = ROWS * BYTES

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, WIDTH)
_SIX = ir.ArrayType(_VECTOR, ROWS)
_FLAGS = ("contract", "nsz")


class _Registers(types.Type):
    """Numba's type for `Lanes` and `Tile`."""


@register_model(_Registers)
class _RegistersModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Registers) -> None:
        super().__init__(manager, kind, _SIX if kind.name == "Tile" else _VECTOR)


Lanes, Tile = _Registers("Lanes"), _Registers("Tile")


def _instruction(result: Any, arity: int) -> Callable[[Callable[..., Any]], Any]:
    """Makes `emit(builder, *values)` callable from kernels."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def typed(*kinds: Any) -> Any:
            def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
                value = emit(builder, *values)
                return context.get_dummy_value() if value is None else value

            return result(*kinds), generate

        # Numba reads the number of arguments from the signature.
        return intrinsic([
            lambda _: typed(),
            lambda _, a: typed(a),
            lambda _, a, b: typed(a, b),
            lambda _, a, b, c: typed(a, b, c),
        ][arity])  # fmt: skip

    return decorate


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, WIDTH), lanes))


def _splat(builder: Any, number: Any) -> Any:
    one = builder.insert_element(ir.Constant(_VECTOR, None), number, _INT(0))
    return _shuffle(builder, one, one, [0] * WIDTH)


def _read(builder: Any, address: Any, kind: Any = _VECTOR) -> Any:
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=4)


def _write(builder: Any, address: Any, value: Any) -> None:
    builder.store(value, builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


def _six(builder: Any, values: Any) -> list[Any]:
    return cgutils.unpack_tuple(builder, values, ROWS)


def _shifted(builder: Any, addresses: Any, offset: Any) -> list[Any]:
    return [builder.add(address, offset) for address in _six(builder, addresses)]


def _add_product(builder: Any, total: Any, a: Any, b: Any) -> Any:
    return builder.fadd(total, builder.fmul(a, b, flags=_FLAGS), flags=_FLAGS)


def _fetch(builder: Any, address: Any, *, to_write: bool = True) -> None:
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, _INT, _INT, _INT])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [pointer, _INT(int(to_write)), _INT(3), _INT(1)])  # keep close, as data


def _elementwise(emit: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def operation(_typing: Any, left: Any, right: Any) -> Any:
        result = Tile if Tile in (left, right) else Lanes

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def registers(kind: Any, value: Any) -> list[Any]:
                if kind == Tile:
                    return _six(builder, value)
                if kind != Lanes:
                    value = _splat(builder, context.cast(builder, value, kind, types.float32))
                return [value] * (ROWS if result == Tile else 1)

            parts = [
                emit(builder, a, b)
                for a, b in zip(*map(registers, signature.args, values), strict=True)
            ]
            return cgutils.pack_array(builder, parts) if result == Tile else parts[0]

        return result(left, right), generate

    return operation


def _overload(python_operators: tuple[Any, ...], method: str) -> None:
    operation = _elementwise(lambda builder, a, b: getattr(builder, method)(a, b, flags=_FLAGS))

    def implementation(left, right):  # type: ignore[no-untyped-def]
        if isinstance(left, _Registers) or isinstance(right, _Registers):
            return lambda left, right: operation(left, right)
        return None

    for each in python_operators:
        overload(each)(implementation)


_overload((operator.add, operator.iadd), "fadd")
_overload((operator.sub,), "fsub")
_overload((operator.mul, operator.imul), "fmul")
_overload((operator.truediv,), "fdiv")
# Both pass a NaN in their second argument on.
smaller = _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
larger = _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))

zeros = _instruction(Lanes, 0)(lambda builder: ir.Constant(_VECTOR, None))
zero_tile = _instruction(Tile, 0)(lambda builder: ir.Constant(_SIX, None))
load = _instruction(Lanes, 1)(_read)
store = _instruction(types.void, 2)(_write)
prefetch = _instruction(types.void, 1)(_fetch)
prefetch_to_read = _instruction(types.void, 1)(partial(_fetch, to_write=False))


@_instruction(types.int64, 1)
def address_at(builder: Any, address: Any) -> Any:
    return _read(builder, address, ir.IntType(64))


@_instruction(types.UniTuple(types.int64, ROWS), 1)
def six_addresses(builder: Any, address: Any) -> Any:
    return _read(builder, address, ir.ArrayType(ir.IntType(64), ROWS))


@_instruction(types.UniTuple(types.int64, ROWS), 1)
def stretch(builder: Any, address: Any) -> Any:
    """Six addresses that make a tile of one row's next STRETCH bytes."""
    addresses = [builder.add(address, address.type(BYTES * part)) for part in range(ROWS)]
    return cgutils.pack_array(builder, addresses)


@_instruction(Tile, 2)
def load_tile(builder: Any, rows: Any, offset: Any) -> Any:
    return cgutils.pack_array(
        builder, [_read(builder, at) for at in _shifted(builder, rows, offset)]
    )


@_instruction(types.void, 3)
def add_to_tile(builder: Any, rows: Any, offset: Any, tile: Any) -> None:
    """One row after another, so that a row that is there twice gets both parts."""
    for at, part in zip(_shifted(builder, rows, offset), _six(builder, tile), strict=True):
        _write(builder, at, builder.fadd(_read(builder, at), part, flags=_FLAGS))


@_instruction(Tile, 1)
def spread(builder: Any, address: Any) -> Any:
    """Six numbers, each filling one register."""
    addresses = [builder.add(address, address.type(4 * row)) for row in range(ROWS)]
    return cgutils.pack_array(
        builder, [_splat(builder, _read(builder, at, _FLOAT)) for at in addresses]
    )


@_instruction(Lanes, 2)
def add_rows(builder: Any, total: Any, tile: Any) -> Any:
    for part in _six(builder, tile):
        total = builder.fadd(total, part, flags=_FLAGS)
    return total


# The next two go row by row, so that each register of `tile` is used twice and then let go.
# Written with + and ×, they would need more registers than AVX2 has.


@_instruction(types.UniTuple(Tile, 2), 3)
def add_to_both(builder: Any, totals: Any, tile: Any, factors: Any) -> Any:
    """`totals[i] + tile * factors[i]`, where the two totals are tiles and the factors registers."""
    sums = [_six(builder, each) for each in cgutils.unpack_tuple(builder, totals)]
    for row, part in enumerate(_six(builder, tile)):
        for side, factor in enumerate(cgutils.unpack_tuple(builder, factors)):
            sums[side][row] = _add_product(builder, sums[side][row], part, factor)
    return cgutils.pack_array(builder, [cgutils.pack_array(builder, each) for each in sums])


@_instruction(types.UniTuple(Lanes, 2), 3)
def add_rows_to_both(builder: Any, totals: Any, tile: Any, weights: Any) -> Any:
    """`add_rows(totals[i], tile * weights[i])`, where the two totals are registers."""
    sums = cgutils.unpack_tuple(builder, totals)
    by_side = [_six(builder, each) for each in cgutils.unpack_tuple(builder, weights)]
    for row, part in enumerate(_six(builder, tile)):
        for side in range(2):
            sums[side] = _add_product(builder, sums[side], part, by_side[side][row])
    return cgutils.pack_array(builder, sums)


@_instruction(Lanes, 1)
def row_sums(builder: Any, tile: Any) -> Any:
    """The sum of each register, in the first six lanes."""
    zero = ir.Constant(_VECTOR, None)
    parts = _six(builder, tile)
    # The first two rounds stay within 128-bit quarters, where shuffles are cheap.
    within = [quarter + pick for quarter in range(0, WIDTH, 4) for pick in (0, 2, WIDTH, WIDTH + 2)]
    across = [quarter + lane for quarter in range(0, 2 * WIDTH, 8) for lane in range(4)]
    for lanes, step in [(within, 1)] * 2 + [(across, 4)] * (WIDTH // 8):
        parts = [
            builder.fadd(
                _shuffle(builder, a, b, lanes), _shuffle(builder, a, b, [i + step for i in lanes])
            )
            for a, b in zip(parts[::2], [*parts[1::2], zero], strict=False)
        ]
    return parts[0]


@_instruction(types.float32, 1)
def sum_of(builder: Any, lanes: Any) -> Any:
    total = _FLOAT(0)
    for lane in range(WIDTH):
        total = builder.fadd(total, builder.extract_element(lanes, _INT(lane)), flags=("reassoc",))
    return total


@_instruction(types.int64, 2)
def take_next(builder: Any, counter: Any, count: Any) -> Any:
    """Adds to a counter that threads share, and gives its value before."""
    pointer = builder.inttoptr(counter, ir.IntType(64).as_pointer())
    return builder.atomic_rmw("add", pointer, count, "monotonic")
