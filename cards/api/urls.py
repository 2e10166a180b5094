"""The routes for games, cards and decks."""

from django.urls import path

from cards.api import decks, faces, packs, trades, views

urlpatterns = [
    path("games", views.Games.as_view()),
    path("games/<slug:game>/cards", views.Cards.as_view()),
    path("games/<slug:game>/cards/<slug:key>", views.OneCard.as_view()),
    path("games/<slug:game>/cards/<slug:key>/face.svg", faces.Face.as_view(), name="card-face"),
    path("games/<slug:game>/backs/<slug:name>.svg", faces.Back.as_view(), name="card-back"),
    path("games/<slug:game>/playbooks", views.Playbooks.as_view()),
    path("me/collection/<slug:game>", decks.Collection.as_view()),
    path("decks", decks.Decks.as_view()),
    path("decks/check", decks.Check.as_view()),
    path("decks/<slug:id>", decks.OneDeck.as_view()),
    path("decks/<slug:id>/make-default", decks.MakeDefault.as_view()),
    path("me/packs", packs.Packs.as_view()),
    path("me/packs/<slug:id>/open", packs.Open.as_view()),
    path("games/<slug:game>/pack-odds", packs.Odds.as_view()),
    path("players/<slug:id>/tradeable/<slug:game>", trades.Tradeable.as_view()),
    path("trades", trades.Trades.as_view()),
    path("trades/<slug:id>", trades.OneTrade.as_view()),
    path("trades/<slug:id>/accept", trades.Accept.as_view()),
    path("trades/<slug:id>/decline", trades.Decline.as_view()),
    path("trades/<slug:id>/cancel", trades.Cancel.as_view()),
]
