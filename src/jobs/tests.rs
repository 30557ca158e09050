use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::message::{Bytes, sent};
use super::*;

const PATIENCE: Duration = Duration::from_secs(60);

fn wait_for<T, U>(job: &mut Job<T, U>) -> Result<T, JobError> {
    loop {
        match job.result() {
            Some(result) => return result,
            None => thread::yield_now(),
        }
    }
}

#[test]
fn a_job_gives_its_updates_in_order_and_its_result_once() {
    let mut job = Job::spawn(3_u32, |count, progress| {
        for number in 1..=count {
            progress.send(number);
            progress.step();
        }
        count * 10
    });
    assert_eq!(wait_for(&mut job), Ok(30));
    assert_eq!(Vec::from_iter(job.updates()), [1, 2, 3]);
    assert_eq!((job.done(), job.is_running()), (3, false));
    assert_eq!(job.result(), None);
}

#[test]
fn a_job_that_is_stopped_still_gives_its_result() {
    let mut job: Job<_> = Job::spawn((), |(), progress| {
        while progress.goes_on() {
            thread::yield_now();
        }
        "stopped".to_owned()
    });
    job.stop();
    assert_eq!(wait_for(&mut job), Ok("stopped".to_owned()));
}

#[test]
fn a_job_that_panics_ends_in_an_error() {
    let mut job = Job::<()>::spawn(3, |round, _| panic!("round {round}"));
    assert_eq!(wait_for(&mut job), Err(JobError("round 3".to_owned())));
}

#[test]
fn a_chore_runs_at_the_latest_time_set_and_again_for_as_long_as_it_asks() {
    let (ran, runs) = mpsc::channel();
    let mut count = 0;
    let chore = Chore::new(move || {
        count += 1;
        ran.send(count).unwrap();
        (count < 2).then_some(Duration::ZERO)
    });
    chore.run_in(100 * PATIENCE);
    chore.run_in(Duration::ZERO);
    assert_eq!(
        [(); 2].map(|()| runs.recv_timeout(PATIENCE)),
        [Ok(1), Ok(2)]
    );
    drop(chore);
    assert_eq!(
        runs.recv_timeout(PATIENCE),
        Err(mpsc::RecvTimeoutError::Disconnected)
    );
}

#[test]
fn a_worker_finds_what_it_kept_under_the_same_number() {
    let (ours, other) = (Kept::<u32>::default(), Kept::<u32>::default());
    let count = |kept: &Kept<u32>| {
        let count_one = |count: &mut u32| {
            *count += 1;
            *count
        };
        sent(kept).with(|| 0, count_one)
    };
    assert_eq!([&ours, &ours, &other, &ours].map(count), [1, 2, 1, 3]);
}

#[test]
fn every_byte_arrives() {
    let bytes = Bytes((0..=u8::MAX).collect());
    assert_eq!(sent(&bytes), bytes);
}
