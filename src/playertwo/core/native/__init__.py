"""Plain Python functions at native speed. Numba is imported only when one of them is first called.

`graph` finds all that a function reaches, `link` hands that to Numba, and `cache` keeps the result.
"""
