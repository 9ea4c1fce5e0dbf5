//! Who else works in the business.

use settlemate_domain::Error;
use settlemate_domain::user::User;
use settlemate_engine::Result;
use settlemate_engine::people::users::{ChangeRole, Invite, RemoveUser, WithdrawInvitation};

use super::confirming::{ConfirmWhen, agreed, confirmation, warning};
use super::input::Input;
use super::outcome::done;
use crate::format::capitalised;
use crate::forms::{Outcome, ShownOnce};

pub async fn invite(input: Input) -> Result<Outcome> {
    let sent = input.run::<Invite>().await?;
    let email = sent.invitation.email;
    let Some(link) = sent.link else { return done(format!("An invitation is on its way to {email}.")) };
    Ok(Outcome::Shown(ShownOnce {
        title: format!("Send this link to {email}"),
        about: "It could not be e-mailed, so pass it on yourself. Whoever opens it first joins the business."
            .to_owned(),
        text: link,
        to: "/settings?tab=people".to_owned(),
    }))
}

pub async fn withdraw_invitation(input: Input) -> Result<Outcome> {
    input.run::<WithdrawInvitation>().await?;
    done("That link no longer works.")
}

async fn chosen(input: &Input) -> Result<User> {
    let users = input.engine().people.users(input.actor()).await?;
    Ok(users.into_iter().find(|user| user.id == input.id("userId")).ok_or_else(|| Error::not_found("user"))?)
}

pub async fn change_role(input: Input) -> Result<Outcome> {
    let question = async {
        let (user, role) = (chosen(&input).await?, capitalised(input.text("role")));
        let facts = [("Name", user.name.as_str()), ("Now", &capitalised(user.role.as_str())), ("New role", &role)];
        Ok(confirmation(
            "Change this role?",
            &facts,
            "It applies at once. Only an owner can change it back.",
            "Change role",
        ))
    };
    let user = agreed!(input, ChangeRole, ConfirmWhen::Always, question);
    done(format!("{}'s role is now {}.", user.name, user.role))
}

pub async fn remove_user(input: Input) -> Result<Outcome> {
    let question = async {
        let user = chosen(&input).await?;
        let consequence = "They lose this business at once. What they did stays in the audit log.";
        Ok(warning("Remove this person?", &[("Name", &user.name), ("E-mail", &user.email)], consequence, "Remove them"))
    };
    agreed!(input, RemoveUser, ConfirmWhen::Always, question);
    done("They can no longer get into this business.")
}
