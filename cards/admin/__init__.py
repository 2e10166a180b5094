"""The catalogue in the admin."""

from django.contrib import admin

from cards.admin import grants  # noqa: F401
from cards.models import Card
from players.admin import ReadOnly


@admin.register(Card)
class CardAdmin(ReadOnly, admin.ModelAdmin[Card]):
    list_display = ("key", "name", "game", "kind", "status")
    list_filter = ("game", "kind", "status")
    search_fields = ("key", "name")
    ordering = ("game", "key")
