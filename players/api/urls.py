"""The players' routes."""

from django.urls import path

from players.api import billing, profiles, signing_in, views

urlpatterns = [
    path("auth/guest", views.Guests.as_view()),
    path("auth/register", signing_in.Register.as_view()),
    path("auth/sign-in", signing_in.SignIn.as_view()),
    path("auth/sign-out", signing_in.SignOut.as_view()),
    path("auth/password-reset", signing_in.Reset.as_view()),
    path("auth/password-reset/confirm", signing_in.ConfirmReset.as_view()),
    path("me", views.Me.as_view()),
    path("me/password", signing_in.Password.as_view()),
    path("me/tokens", signing_in.Tokens.as_view()),
    path("me/tokens/<slug:id>", signing_in.OneToken.as_view()),
    path("me/subscription/checkout", billing.Checkout.as_view()),
    path("me/subscription/portal", billing.Portal.as_view()),
    path("stripe/webhook", billing.Webhook.as_view()),
    path("me/ledger", views.Ledger.as_view()),
    path("me/friends", profiles.Friends.as_view()),
    path("me/friends/<slug:player>", profiles.OneFriend.as_view()),
    path("players", profiles.Lookup.as_view()),
    path("players/<slug:id>", profiles.OneProfile.as_view()),
    path("players/<slug:id>/history", profiles.History.as_view()),
]
