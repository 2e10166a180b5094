"""The catalogue: one row for each version of each card."""

from django.db import models
from django.utils import timezone


class Card(models.Model):
    """`data` is the card as its game's type reads it. Once published, it never changes."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"
        RETIRED = "retired"

    game = models.CharField(max_length=40)
    key = models.CharField(max_length=60, db_collation="C")
    kind = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    data = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_card_a_key")]

    def __str__(self) -> str:
        return f"{self.name} ({self.key})"
