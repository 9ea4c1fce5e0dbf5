//! How each of a person's businesses stands, for the one page that shows them all.

use futures::{StreamExt, stream};
use settlemate_domain::accounting::LinkState;
use settlemate_domain::connection::SetBy;
use settlemate_domain::id::BusinessId;
use settlemate_domain::portfolio::{LinkHealth, Standing};
use settlemate_domain::user::User;

use super::Host;
use super::sessions::SignedIn;
use crate::accounting::status::ShowAccounting;
use crate::connections::setting_up::ListConnections;
use crate::{Actor, Engine, Result};

const AT_ONCE: usize = 4;

impl Host {
    /// The standing of each of `ids` that the person is in, in order. An error is why its books cannot be read.
    pub async fn standings(&self, me: &SignedIn, ids: &[BusinessId]) -> Vec<(BusinessId, Result<Standing>)> {
        let read = |id: BusinessId| {
            let (host, person) = (self.clone(), me.person.clone());
            async move {
                let found = match host.member(&id, &person).await.transpose()? {
                    Ok((engine, user)) => standing(&engine, user).await,
                    Err(refusal) => Err(refusal),
                };
                Some((id, found))
            }
        };
        let reads: Vec<_> = ids.iter().filter(|id| me.businesses.contains(id)).cloned().map(read).collect();
        let found: Vec<Option<(BusinessId, Result<Standing>)>> = stream::iter(reads).buffered(AT_ONCE).collect().await;
        found.into_iter().flatten().collect()
    }
}

async fn standing(engine: &Engine, user: User) -> Result<Standing> {
    let (role, actor) = (user.role, Actor::User(user));
    let ((business, _), overview) = (engine.books.business(&actor).await?, engine.books.overview(&actor).await?);
    let mut links: Vec<LinkHealth> = Vec::new();
    for status in engine.run(&actor, ListConnections {}).await?.connections {
        if status.set_by != SetBy::Nobody {
            links.push(LinkHealth { name: status.service.name().to_owned(), works: !status.is_failing() });
        }
    }
    if business.is_linked {
        let xero = engine.run(&actor, ShowAccounting {}).await?;
        links.push(LinkHealth {
            name: "Xero".to_owned(),
            works: xero.state == LinkState::Linked && xero.problem.is_none(),
        });
    }
    Ok(Standing {
        name: business.name,
        mode: business.mode,
        role,
        overdue: overview.overdue,
        collected: overview.recovered,
        alerts: overview.alerts.count,
        questions: overview.question_lines,
        approvals: engine.collecting.waiting_approvals(&actor).await?,
        links,
    })
}
