"""Players, their ledger and their subscriptions in the admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from players.models import LedgerLine, Player, Subscription


class ReadOnly:
    """For rows that only the service may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(ReadOnly, admin.ModelAdmin[Player]):
    list_display = fields = ("name", "id", "username", "is_staff", "created_at")
    search_fields = ("=id", "name", "username")
    ordering = ("-created_at",)


@admin.register(LedgerLine)
class LedgerLineAdmin(ReadOnly, admin.ModelAdmin[LedgerLine]):
    list_display = ("at", "player", "game", "match", "kind", "amount", "note")
    list_select_related = ("player",)
    search_fields = ("=match", "=player__id", "player__name")


@admin.register(Subscription)
class SubscriptionAdmin(admin.ModelAdmin[Subscription]):
    list_display = ("player", "ends_at", "note", "created_at")
    list_select_related = ("player",)
    autocomplete_fields = ("player",)
    search_fields = ("=player__id", "player__name", "player__username")
