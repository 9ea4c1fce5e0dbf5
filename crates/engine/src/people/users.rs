//! The business's people: inviting them, changing their roles, and removing them.

use jiff::SignedDuration;
use settlemate_connectors::mail::Email as Letter;
use settlemate_domain::id::UserId;
use settlemate_domain::input::Email;
use settlemate_domain::user::{Invitation, Role, User};
use settlemate_domain::{Error, input, replies};
use settlemate_store::Tx;

use super::People;
use crate::attempt::{Access, Attempt};
use crate::chasing::Mail;
use crate::ids::{digest, new_id, new_secret};
use crate::operation::{Operation, Route};
use crate::throttle::Throttle;
use crate::{Actor, Engine, Result};

const INVITATION_LASTS: SignedDuration = SignedDuration::from_hours(7 * 24);
const INVITATIONS: Throttle =
    Throttle { most: 50, window: SignedDuration::from_hours(24), refusal: "A business can send 50 invitations a day." };

input! {
    /// Invite someone to the business. The link works once, for seven days.
    pub struct Invite {
        pub email: Email,
        pub role: Role,
    }
}

replies! {
    pub struct SentInvitation {
        #[serde(flatten)]
        pub invitation: Invitation,
        /// The link to pass on yourself. It is given only if it could not be e-mailed.
        pub link: Option<String>,
    }
}

impl Operation for Invite {
    type Area = Engine;
    type Output = SentInvitation;
    const ACCESS: Access = Access::Owner("admin_invite");
    const ROUTE: Route = Route::Create("/invitations");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<SentInvitation> {
        attempt.require(&engine.store, Role::Owner).await?;
        INVITATIONS.count(&engine.store, "invitations").await?;
        let hosting = &engine.hosted()?.hosting;
        let invite = async |tx: &mut Tx, _: &mut Attempt, invite: &Self| {
            let (email, business) = (invite.email.to_lowercase(), tx.snapshot().business.clone());
            if tx.user_with_email(&email).await?.is_some() {
                return Err(Error::invalid_field("email", "already belongs to someone here").into());
            }
            let invitation = Invitation { email, role: invite.role, expires_at: tx.real_now() + INVITATION_LASTS };
            let token = business.tagged(new_secret(""));
            tx.save_invitation(&invitation, &digest(&token)).await?;
            Ok((invitation, token, business.name))
        };
        let (invitation, token, name) = attempt.commit(&engine.store, self, invite).await?;
        let (link, business) =
            (format!("{}join?token={token}", hosting.public_url), name.as_deref().unwrap_or("a business"));
        let letter = Letter {
            id: new_id("invitation"),
            to: invitation.email.clone(),
            subject: format!("You are invited to {business} on SettleMate"),
            text: format!(
                "You are invited to join {business} on SettleMate, which collects its overdue invoices. Your role: {}.\n\n\
                 This link works once, for seven days:\n\n{link}\n\nIf you were not expecting this, do nothing.\n",
                invitation.role
            ),
            from_name: name,
            ..Letter::default()
        };
        let mail = engine.services().mail.or_else(|| hosting.servers_own.read().services.mail.clone());
        let is_sent = if let Some(Mail::Smtp(mailer)) = mail { mailer.send(&letter).await.is_ok() } else { false };
        Ok(SentInvitation { invitation, link: (!is_sent).then_some(link) })
    }
}

input! {
    pub struct WithdrawInvitation {
        pub email: Email,
    }
}

impl Operation for WithdrawInvitation {
    type Area = People;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_withdraw_invitation");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<()> {
        let withdraw =
            async |tx: &mut Tx, _: &mut Attempt, it: &Self| Ok(tx.remove_invitation(&it.email.to_lowercase()).await?);
        attempt.commit(&people.store, self, withdraw).await
    }
}

/// The member with this id, unless the business would be left with no owner if they were given `role`, or none.
async fn member_to_change(tx: &mut Tx, attempt: &mut Attempt, id: &UserId, role: Option<Role>) -> Result<User> {
    let users = tx.users().await?;
    let user = users.iter().find(|user| user.id == *id).ok_or_else(|| Error::not_found("user"))?;
    attempt.note("name", &user.name);
    let is_last_owner = users.iter().all(|other| (other.role == Role::Owner) == (other.id == user.id));
    if is_last_owner && role != Some(Role::Owner) {
        return Err(Error::conflict("A business needs an owner. Make someone else one first.").into());
    }
    Ok(user.clone())
}

input! {
    pub struct ChangeRole {
        pub user_id: UserId,
        pub role: Role,
    }
}

impl Operation for ChangeRole {
    type Area = People;
    type Output = User;
    const ACCESS: Access = Access::Owner("admin_change_role");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<User> {
        let change = async |tx: &mut Tx, attempt: &mut Attempt, Self { user_id, role }: &Self| {
            let user = User { role: *role, ..member_to_change(tx, attempt, user_id, Some(*role)).await? };
            Ok(tx.save_user(&user).await.map(|()| user)?)
        };
        attempt.commit(&people.store, self, change).await
    }
}

input! {
    /// Take someone out of the business, at once.
    pub struct RemoveUser {
        pub user_id: UserId,
    }
}

impl Operation for RemoveUser {
    type Area = Engine;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_remove_user");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<()> {
        let remove = async |tx: &mut Tx, attempt: &mut Attempt, remove: &Self| {
            let user = member_to_change(tx, attempt, &remove.user_id, None).await?;
            tx.remove_user(&user.id).await?;
            Ok((user.email, tx.snapshot().business.id()))
        };
        let (email, business_id) = attempt.commit(&engine.store, self, remove).await?;
        let mut tx = engine.hosted()?.directory.write().await?;
        if let Some(person) = tx.person_with_email(&email).await? {
            tx.remove_membership(&person.id, &business_id).await?;
        }
        Ok(tx.commit().await?)
    }
}

impl People {
    pub async fn users(&self, actor: &Actor) -> Result<Vec<User>> {
        Ok(actor.read(&self.store).await?.0.users().await?)
    }

    pub async fn invitations(&self, actor: &Actor) -> Result<Vec<Invitation>> {
        Ok(actor.read(&self.store).await?.0.invitations(self.store.clock().real()).await?)
    }
}
