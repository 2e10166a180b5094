"""The log, the rows that say who sits where, and the projections that make matches findable."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from players.ids import new_id
from players.models import Player


class Match(models.Model):
    """All but `id`, `game` and `booked_at` is a projection of the log, written with each entry."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, db_collation="C")
    game = models.CharField(max_length=40)
    status = models.CharField(max_length=10)
    visibility = models.CharField(max_length=10)
    seq = models.PositiveIntegerField(default=0)
    waiting_on = ArrayField(models.SmallIntegerField(), default=list)
    result = models.JSONField(null=True)
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()
    wake_at = models.DateTimeField(null=True)
    booked_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["wake_at"], condition=Q(wake_at__isnull=False), name="match_due"),
        ]


class Entry(models.Model):
    """One accepted change. It names seats, never people, and a trigger forbids changing it."""

    pk = models.CompositePrimaryKey("match_id", "seq")
    match = models.ForeignKey(Match, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    command = models.JSONField(null=True)
    events = models.JSONField()


class Seat(models.Model):
    """Held by a player or by a bot. `deck` and `entropy` wait here for the start."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=40, null=True)
    deck = models.CharField(max_length=100, null=True)
    entropy = models.CharField(max_length=200, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_to_a_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
        ]


class Invitation(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="invitations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="invited_once")]


class Heartbeat(models.Model):
    """A part of the service was last alive `at`, and has been without a gap `since`."""

    part = models.CharField(primary_key=True, max_length=10)
    at = models.DateTimeField()
    since = models.DateTimeField()
