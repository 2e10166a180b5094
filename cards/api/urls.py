"""The routes for games, cards and decks."""

from django.urls import path

from cards.api import decks, views

urlpatterns = [
    path("games", views.Games.as_view()),
    path("games/<slug:game>/cards", views.Cards.as_view()),
    path("games/<slug:game>/cards/<slug:key>", views.OneCard.as_view()),
    path("games/<slug:game>/playbooks", views.Playbooks.as_view()),
    path("me/collection/<slug:game>", decks.Collection.as_view()),
    path("decks", decks.Decks.as_view()),
    path("decks/check", decks.Check.as_view()),
    path("decks/<slug:id>", decks.OneDeck.as_view()),
    path("decks/<slug:id>/choose", decks.Choose.as_view()),
]
