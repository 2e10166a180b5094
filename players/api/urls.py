"""The players' routes."""

from django.urls import path

from players.api import views

urlpatterns = [
    path("auth/guest", views.Guests.as_view()),
    path("me", views.Me.as_view()),
    path("me/ledger", views.Ledger.as_view()),
]
