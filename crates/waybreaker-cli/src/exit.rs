//! Exit statuses.

use waybreaker::Status;

use crate::output;

/// How a command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// There is no route, or what was checked is wrong.
    Failure = 1,
    BadInput = 2,
    Limit = 3,
}

impl Exit {
    /// Reports the error that ended a command. A reader that has gone away is no error.
    pub fn after(error: &anyhow::Error) -> Self {
        if output::is_closed_pipe(error) {
            return Self::Success;
        }
        output::remark(format_args!("error: {error:#}"));
        Self::BadInput
    }
}

impl From<&Status> for Exit {
    fn from(status: &Status) -> Self {
        match status {
            Status::Found(_) => Self::Success,
            Status::NoRoute => Self::Failure,
            Status::Limit { .. } => Self::Limit,
        }
    }
}
