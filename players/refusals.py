"""The ways in which a request about an account or a subscription is refused."""

from players.rest.problems import NotFound, Refused


class WrongCredentials(Refused):
    status, code = 401, "wrong_credentials"
    detail = "No active account has this username and password."
    headers = {"WWW-Authenticate": "Bearer"}


class WrongPassword(Refused):
    status, code = 403, "wrong_password"
    detail = "This needs your current password, in `password`."


class NotRegistered(Refused):
    status, code = 403, "not_registered"
    detail = "A guest cannot do this. POST /api/v1/auth/register with your token keeps everything."


class AlreadyRegistered(Refused):
    status, code = 409, "already_registered"
    detail = "This token's player is registered. To make another account, send no token."


class UsernameTaken(Refused):
    status, code = 409, "username_taken"
    detail = "Someone has this username, perhaps in another case. Choose another."


class BadResetCode(Refused):
    status, code = 422, "bad_reset_code"
    detail = "This code is wrong, used or too old. Ask for a new one."


class NoSuchToken(NotFound):
    detail = "You have no token with this id."


class StaffAccount(Refused):
    status, code = 409, "staff_account"
    detail = "A staff account cannot be deleted. Ask a superuser to take away its staff status."


class BillingOff(Refused):
    status, code = 409, "billing_off"
    detail = "Stripe is not set up on this server. Its staff can grant a subscription."


class BillingUnavailable(Refused):
    status, code = 503, "billing_unavailable"
    detail = "Stripe refused the call or did not answer. The server has logged why. Try again."
    headers = {"Retry-After": "30"}


class AlreadySubscribed(Refused):
    status, code = 409, "already_subscribed"
    detail = "You have a paid subscription. POST /api/v1/me/subscription/portal lets you change it."


class NeverSubscribed(Refused):
    status, code = 409, "never_subscribed"
    detail = "You have had no paid subscription. POST /api/v1/me/subscription/checkout starts one."


class BadSignature(Refused):
    status, code = 400, "bad_signature"
    detail = "`Stripe-Signature` is missing, too old, or not made with STRIPE_WEBHOOK_SECRET."
