from django.contrib.auth.views import LogoutView
from django.urls import path

from quizsite.accounts.views import (
    account,
    instructors,
    inviting,
    passwords,
    people,
    person,
    roster,
    session,
    sign_up,
    tokens,
)

urlpatterns = [
    path("sign-in/", session.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", session.ChangePassword.as_view(), name="password"),
    path("password/forgotten/", passwords.forgotten, name="forgotten_password"),
    path("password/reset/<slug:secret>/", passwords.reset, name="reset_password"),
    path("account/", account.account, name="account"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<id:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("account/confirm/<slug:secret>/", account.confirm, name="confirm_email"),
    path("invitation/<slug:secret>/", sign_up.invitation, name="invitation"),
    path("join/<slug:code>/", sign_up.join, name="join"),
    path("claim/<slug:secret>/", sign_up.claim, name="claim_place"),
    path("courses/<id:course_id>/people/", people.people, name="people"),
    path("courses/<id:course_id>/people/new-link/", people.new_join_link, name="new_join_link"),
    path("courses/<id:course_id>/people/roster/", roster.roster, name="roster"),
    path("courses/<id:course_id>/people/add/", person.add, name="add_student"),
    path("courses/<id:course_id>/people/invite/", inviting.invite, name="invite_students"),
    path("courses/<id:course_id>/people/mailing/", inviting.progress, name="mailing"),
    path("people/<id:membership_id>/", person.person, name="person"),
    path("people/<id:membership_id>/link/", person.link, name="personal_link"),
    path("instructors/", instructors.instructors, name="instructors"),
    path(
        "instructors/invitations/<id:invitation_id>/withdraw/",
        instructors.withdraw,
        name="withdraw_invitation",
    ),
]
