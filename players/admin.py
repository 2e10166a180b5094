"""Players, their ledger and their subscriptions in the admin."""

from typing import Any, ClassVar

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


class ListedFilters:
    """A filter typed into the address could spell out a password's hash or a seed, by trial."""

    list_filter: ClassVar[Any]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.list_filter


@admin.register(Player)
class PlayerAdmin(ReadOnly, ListedFilters, admin.ModelAdmin[Player]):
    """Staff can deactivate a player. Only a superuser can make staff, or change them."""

    list_display = ("name", "id", "username", "is_active", "is_staff", "created_at")
    list_filter = ("is_active", "is_staff")
    readonly_fields = ("name", "id", "username", "email", "created_at")
    fields = (*readonly_fields, "is_active", "is_staff", "groups")
    filter_horizontal = ("groups",)
    search_fields = ("=id", "name", "username", "=email")
    ordering = ("-created_at",)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        if obj and obj.pk == request.user.pk:
            return False  # Nobody can lock themselves out.
        if obj and (obj.is_staff or obj.is_superuser):
            return request.user.is_superuser
        return request.user.has_perm("players.change_player")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        promotable = request.user.is_superuser and obj and obj.username
        return (*self.readonly_fields, *(() if promotable else ("is_staff", "groups")))

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Saving the whole row could undo a change of password made at the same moment.
        obj.save(update_fields={"is_active", "is_staff"} & {*form.changed_data})


@admin.register(LedgerLine)
class LedgerLineAdmin(ReadOnly, admin.ModelAdmin[LedgerLine]):
    list_display = ("at", "player", "game", "match", "kind", "amount", "note")
    list_select_related = ("player",)
    search_fields = ("=match", "=player__id", "player__name")


@admin.register(Subscription)
class SubscriptionAdmin(admin.ModelAdmin[Subscription]):
    list_display = ("player", "ends_at", "note", "stripe_id", "stripe_status", "created_at")
    list_select_related = ("player",)
    autocomplete_fields = ("player",)
    search_fields = ("=player__id", "player__name", "player__username")

    # Stripe's next event would undo an edit, and a deleted row would not stop the payments.
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and obj.stripe_id) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and obj.stripe_id) and super().has_delete_permission(request, obj)
