"""Decorators that do nothing when run. For type checkers, `_overloads.pyi` has them give each command its result."""


def typed_call(method: object) -> object:
    return method


typed_start = typed_async_call = typed_async_start = typed_call
