"""The native twin of each function in `bits`. All pointer and LLVM work is here."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from playertwo.core.native import bits

_WORD = types.int64
_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)


def _unary(emit: Callable[[Any, Any], Any]) -> Any:
    def typer(context: Any, word: Any) -> Any:
        return _WORD(_WORD), lambda _context, builder, _signature, args: emit(builder, *args)

    return intrinsic(typer)


def _binary(instruction: str) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word, places = args
        return getattr(builder, instruction)(word, builder.and_(places, places.type(63)))

    def typer(context: Any, word: Any, places: Any) -> Any:
        return _WORD(_WORD, _WORD), emit

    return intrinsic(typer)


def _copy_items(context: Any, target: Any, source: Any, count: Any) -> Any:
    if not (target.layout == source.layout == "C" and target.dtype == source.dtype):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        to = context.make_array(target)(context, builder, args[0])
        of = context.make_array(source)(context, builder, args[1])
        size = context.get_abi_sizeof(context.get_data_type(target.dtype))
        cgutils.raw_memcpy(builder, to.data, of.data, args[2], size)

    return types.void(target, source, types.intp), emit


def _row_of(context: Any, rows: Any, index: Any, length: Any) -> Any:
    if not (isinstance(rows, types.Array) and rows.ndim == 2 and rows.layout == "C"):
        return None
    kind = rows.copy(ndim=1)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole = context.make_array(rows)(context, builder, args[0])
        start = builder.mul(args[1], builder.extract_value(whole.shape, 1))
        row = context.make_array(kind)(context, builder)
        data = builder.gep(whole.data, [start])
        item = context.get_constant(
            types.intp, context.get_abi_sizeof(context.get_data_type(rows.dtype))
        )
        context.populate_array(
            row, data=data, shape=[args[2]], strides=[item], itemsize=item, meminfo=None
        )
        return row._getvalue()

    return kind(rows, types.intp, types.intp), emit


def _as_floats(context: Any, builder: Any, values: Any, kinds: Any) -> list[Any]:
    items = cgutils.unpack_tuple(builder, values, len(kinds))
    return [context.cast(builder, v, k, types.float64) for v, k in zip(items, kinds, strict=True)]


def _add_in_order(builder: Any, terms: list[Any]) -> Any:
    result = ir.Constant(ir.DoubleType(), 0.0)
    for term in terms:
        result = builder.fadd(result, term)
    return result


def _total(context: Any, terms: Any) -> Any:
    if not isinstance(terms, types.BaseTuple):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _add_in_order(builder, _as_floats(context, builder, args[0], terms))

    return types.float64(terms), emit


def _weigh(context: Any, features: Any, weights: Any) -> Any:
    if not isinstance(features, types.BaseTuple) or weights != types.float64[::1]:
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(weights)(context, builder, args[1]).data
        products = [
            builder.fmul(builder.load(cgutils.gep_inbounds(builder, data, index)), feature)
            for index, feature in enumerate(_as_floats(context, builder, args[0], features))
        ]
        return _add_in_order(builder, products)

    return types.float64(features, weights), emit


TWINS: dict[Callable[..., Any], Any] = {
    bits.count_bits: _unary(lambda builder, word: builder.ctpop(word)),
    bits.lowest_bit: _unary(lambda builder, word: builder.cttz(word, _ZERO_IS_DEFINED)),
    bits.highest_bit: _unary(
        lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, _ZERO_IS_DEFINED))
    ),
    bits.shift_left: _binary("shl"),
    bits.shift_right: _binary("lshr"),
    bits.copy_items: intrinsic(_copy_items),
    bits.row_of: intrinsic(_row_of),
    bits.total: intrinsic(_total),
    bits.weigh: intrinsic(_weigh),
}
