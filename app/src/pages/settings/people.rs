//! Who works in the business, and who has been invited to.

use leptos::prelude::*;
use settlemate_domain::id::UserId;
use settlemate_domain::user::{Invitation, Role, User};

use crate::Values;
use crate::app_state::app_state;
use crate::components::{Card, Row, Tone};
use crate::format::capitalised;
use crate::forms::{ActionButton, Choice, Command, Entry, Field, Form, Select};

const ROLES: &[(&str, &str)] = &[
    ("bookkeeper", "Bookkeeper: keeps the books, and moves no money"),
    ("viewer", "Viewer: can only look and export"),
    ("owner", "Owner: can do everything"),
];

fn member(user: User, own_id: &UserId) -> impl IntoView + use<> {
    let badge = match user.role {
        Role::Owner => (Tone::Accent, "Owner"),
        Role::Bookkeeper => (Tone::Plain, "Bookkeeper"),
        Role::Viewer => (Tone::Plain, "Viewer"),
    };
    let (values, name) = (Values::of(&[("userId", &user.id)]), user.name.clone());
    let remove = (user.id != *own_id)
        .then(|| view! { <ActionButton command=Command::RemoveUser values=values label="Remove" about=name /> });
    view! { <Row title=user.name note=user.email badge=badge>{remove}</Row> }
}

fn invited(Invitation { email, role, .. }: Invitation) -> impl IntoView {
    let (values, about) = (Values::of(&[("email", &email)]), email.clone());
    view! {
        <Row title=email note=capitalised(role.as_str()) badge=(Tone::Warning, "Invited")>
            <ActionButton command=Command::WithdrawInvitation values=values label="Withdraw" about=about />
        </Row>
    }
}

pub fn cards(users: Vec<User>, invitations: Vec<Invitation>, own_id: &UserId) -> AnyView {
    let people: Vec<Choice> = users.iter().rev().map(|user| Choice::new(user.id.clone(), &user.name)).collect();
    let change = (people.len() > 1 && app_state().may(Command::ChangeRole)).then(|| {
        view! {
            <Card title="Change someone's role">
                <Form command=Command::ChangeRole button="Change role">
                    <Select name="userId" label="Person" choices=people />
                    <Select name="role" label="New role" choices=Choice::list(ROLES) />
                </Form>
            </Card>
        }
    });
    let invite = app_state().may(Command::Invite).then(|| {
        view! {
            <Card title="Invite someone" about="They get a link that works once, for seven days.">
                <Form command=Command::Invite button="Send invitation">
                    <Field name="email" label="E-mail" entry=Entry::Email />
                    <Select name="role" label="Role" choices=Choice::list(ROLES) />
                </Form>
            </Card>
        }
    });
    let rows = (
        users.into_iter().map(|user| member(user, own_id)).collect_view(),
        invitations.into_iter().map(invited).collect_view(),
    );
    view! {
        <Card title="People" about="The audit log names whoever did each thing.">
            <ul class="rows">{rows}</ul>
        </Card>
        {invite}
        {change}
    }
    .into_any()
}
