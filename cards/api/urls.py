"""The catalogue's routes."""

from django.urls import path

from cards.api import views

urlpatterns = [
    path("games", views.Games.as_view()),
    path("games/<slug:game>/cards", views.Cards.as_view()),
    path("games/<slug:game>/cards/<slug:key>", views.OneCard.as_view()),
]
