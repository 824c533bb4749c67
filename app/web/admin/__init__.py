"""The admin console. Every route but the two of `door` is closed unless signed in."""

from fastapi import APIRouter

from app.web.admin import actions, checking, door, lists, match

router = APIRouter(include_in_schema=False)
for module in (door, lists, match, actions, checking):
    router.include_router(module.router)
