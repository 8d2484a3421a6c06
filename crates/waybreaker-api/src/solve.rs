//! One optimal route, or the reason that there is none.

use std::time::Instant;

use serde::Serialize;
use waybreaker::{
    Goal, Limit, Nearest, Obstacle, Outcome, Query, QueryError, Route, RouteCount, Status,
};
use waybreaker_io::write::Feature;
use waybreaker_io::{Attempt, Verification};

use crate::{Error, Question};

/// An outcome, and what was worked out afterwards if it was "no route".
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// How the search ended.
    pub outcome: Outcome,
    /// Why there is no route, unless the options skip that.
    pub obstacle: Option<Obstacle>,
    /// How close the walker can come, if the options ask.
    pub nearest: Option<Nearest>,
    /// The moves that the options had played first. The outcome's route begins with them.
    pub begun: Option<Route>,
    /// If the options ask, how many routes are optimal, or the limit that left that unknown.
    pub routes: Option<Result<RouteCount, Limit>>,
}

impl Question<'_> {
    /// Finds an optimal route. What the options ask for next shares the time limit.
    ///
    /// # Errors
    /// If the query does not fit the map.
    pub fn solve(&mut self) -> Result<Answer, Error> {
        if let Some(attempt) = &self.options.after {
            return self.resume(attempt);
        }
        let deadline = self.query.limits.time.map(|time| (Instant::now(), time));
        let time_left = || deadline.map(|(began, time)| time.saturating_sub(began.elapsed()));
        if self.options.count_routes {
            self.query.check_countable(self.map())?;
        }
        // A refusal should not wait for the day that the goal is shut off. With targets it must, since
        // programs may count on getting a route there.
        if self.options.nearest && !matches!(self.query.goal, Goal::Targets(_)) {
            self.query.check_nearest(self.map())?;
        }
        let mut answer = Answer::from(self.outcome()?);
        answer.routes = match answer.outcome.status {
            _ if !self.options.count_routes => None,
            Status::Found(_) => {
                let mut query = self.query.clone();
                query.limits.time = time_left();
                Some(self.solver.count_routes(&query)?)
            }
            Status::NoRoute => Some(Ok(RouteCount::default())),
            Status::Limit { limit, .. } => Some(Err(limit)),
        };
        let (wants_nearest, wants_obstacle) =
            (self.options.nearest, !self.options.skips_explaining);
        if answer.outcome.status == Status::NoRoute && (wants_nearest || wants_obstacle) {
            let brief = self.query.limits.clone().brief(self.map());
            let follow_up = || -> Query {
                let mut query = self.query.clone().limits(brief.clone());
                query.limits.time = time_left();
                query
            };
            answer.nearest =
                wants_nearest.then(|| self.solver.nearest(&follow_up())).transpose()?;
            answer.obstacle =
                wants_obstacle.then(|| self.solver.explain(&follow_up())).transpose()?;
        }
        Ok(answer)
    }

    fn resume(&mut self, attempt: &Attempt) -> Result<Answer, Error> {
        let questions = [
            (self.options.nearest, "a search for the nearest cell"),
            (self.options.count_routes, "a count of routes"),
        ];
        if let Some((_, question)) = questions.into_iter().find(|&(is_asked, _)| is_asked) {
            return Err(QueryError::Unsupported { question, rule: "moves to play first" }.into());
        }
        let Verification { route, fault, .. } = attempt.verify(self.map(), &self.query)?;
        if let Some(fault) = fault {
            return Err(Error::IllegalStart(fault.message));
        }
        let outcome = self.solver.resume(&self.query, &route);
        let outcome = outcome.map_err(|error| Error::IllegalStart(error.to_string()))?;
        Ok(Answer { begun: Some(route), ..Answer::from(outcome) })
    }

    /// Only the search for an optimal route.
    ///
    /// # Errors
    /// If the query does not fit the map.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        Ok(self.solver.solve(&self.query)?)
    }

    /// Takes back an outcome's memory, so that the next question need not allocate any.
    pub fn recycle(&mut self, outcome: Outcome) {
        self.solver.recycle(outcome);
    }
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, obstacle: None, nearest: None, begun: None, routes: None }
    }
}

impl Answer {
    /// The route that best shows the answer. Only with the status `found` is it optimal.
    pub fn route_to_draw(&self) -> Option<&Route> {
        match (&self.nearest, &self.obstacle) {
            (Some(nearest), _) => Some(&nearest.route),
            (None, Some(Obstacle::Walls(route))) => Some(route),
            (None, _) => self.outcome.any_route().or(self.begun.as_ref()),
        }
    }

    /// The route to hand to another program: never one that breaks the rules as they were given.
    pub fn feature(&self) -> Option<Feature<'_>> {
        let route = self.outcome.any_route().or(self.nearest.as_ref().map(|near| &near.route))?;
        Some(Feature::new(route, self.outcome.route().is_some()))
    }

    /// The limit that left the number of routes unknown, if one did.
    pub fn routes_limit(&self) -> Option<Limit> {
        self.routes.as_ref()?.as_ref().err().copied()
    }

    /// The moves that finish those that were played first, if there is a way.
    pub fn hint(&self) -> Option<String> {
        let begun = self.begun.as_ref()?.to_string();
        self.outcome.any_route()?.to_string().strip_prefix(&begun).map(str::to_owned)
    }

    /// The answer as the JSON contract has it.
    pub fn report<'a>(&'a self, question: &'a Question) -> impl Serialize + 'a {
        #[derive(Serialize)]
        struct Report<A, B, C> {
            #[serde(flatten)]
            outcome: A,
            #[serde(skip_serializing_if = "Option::is_none")]
            hint: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            routes: Option<Option<String>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            routes_limit: Option<&'static str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            obstacle: Option<B>,
            #[serde(skip_serializing_if = "Option::is_none")]
            nearest: Option<C>,
        }
        let detail = question.detail(true);
        Report {
            outcome: detail.outcome_by(&self.outcome, question.minimized()),
            hint: self.hint(),
            routes: self.routes.as_ref().map(|count| count.as_ref().ok().map(ToString::to_string)),
            routes_limit: self.routes_limit().map(Limit::name),
            obstacle: self.obstacle.as_ref().map(|obstacle| detail.obstacle(obstacle)),
            nearest: self.nearest.as_ref().map(|nearest| detail.nearest(nearest)),
        }
    }
}
