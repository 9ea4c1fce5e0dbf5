//! Who can sign in, and one's own password.

use leptos::prelude::*;
use settlemate_domain::id::UserId;
use settlemate_domain::user::{Role, User};

use crate::Values;
use crate::app_state::app_state;
use crate::components::{Card, Row, Tone};
use crate::forms::{ActionButton, Choice, Command, Entry, Field, Form, Select};
use crate::pages::entrance::NewPassword;

const ROLES: &[(&str, &str)] = &[("bookkeeper", "Bookkeeper: can only look"), ("owner", "Owner: can do everything")];

pub fn cards(users: Vec<User>, own_id: &UserId) -> AnyView {
    let row = |user: User| {
        let badge = match user.role {
            Role::Owner => (Tone::Accent, "Owner"),
            Role::Bookkeeper => (Tone::Plain, "Bookkeeper"),
        };
        let (values, name) = (Values::of(&[("userId", &user.id)]), user.name.clone());
        let remove = (user.id != *own_id)
            .then(|| view! { <ActionButton command=Command::RemoveUser values=values label="Remove" about=name /> });
        view! { <Row title=user.name note=user.email badge=badge>{remove}</Row> }
    };
    let rows = users.into_iter().map(row).collect_view();
    let add = app_state().is_owner().then(|| {
        view! {
            <Card title="Add a person">
                <Form command=Command::AddUser button="Add person">
                    <div class="pair">
                        <Field name="name" label="Name" />
                        <Field name="email" label="E-mail" entry=Entry::Email />
                    </div>
                    <Select name="role" label="Role" choices=Choice::list(ROLES) />
                    <NewPassword label="Their first password" />
                </Form>
            </Card>
        }
    });
    view! {
        <Card title="People" about="The audit log names whoever did each thing.">
            <ul class="rows">{rows}</ul>
        </Card>
        {add}
    }
    .into_any()
}

pub fn password() -> AnyView {
    view! {
        <Card title="Change your password" about="This signs you out everywhere else.">
            <Form command=Command::ChangePassword button="Change password">
                <Field name="currentPassword" label="Current password" entry=Entry::Password />
                <NewPassword label="New password" />
            </Form>
        </Card>
    }
    .into_any()
}
