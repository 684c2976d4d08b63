"""A stored hand at the table."""

from pycore import scenes as staging
from pycore.api.request import Json, Request, endpoint
from pycore.errors import InputError


@endpoint
def scenes(request: Request) -> Json:
    """{record} of an imported hand or a trainer's -> every scene, in order."""
    try:
        return {"scenes": staging.scenes(request.fields["record"])}
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
        raise InputError("This stored hand is damaged, and cannot be replayed.", "record") from None
