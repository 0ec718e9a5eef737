//! The subtasks of an input format as scored groups of tests.

use std::sync::Arc;

use super::{Aggregation, Grading, Group, Member, Problem, Scoring, Setup, Test};

impl Problem {
    /// For new inputs: the group of each subtask with its setup, or else `secret` with the usual one.
    pub(crate) fn secret_groups(&self) -> Vec<(String, Arc<Setup>)> {
        let subtasks = self.input_format.iter().flat_map(|given| given.format.subtasks());
        let groups: Vec<_> = subtasks
            .map(|(name, _)| {
                let group = format!("secret/{name}");
                let model = self
                    .tests
                    .if_read()
                    .and_then(|root| root.group(&group)?.tests().first().copied());
                let setup = model.map_or(&self.other_inputs.0, |test| &test.setup).arguments();
                (group, Setup { subtask: Some(name.clone()), ..setup }.into())
            })
            .collect();
        if groups.is_empty() {
            vec![("secret".to_owned(), self.other_inputs.0.clone())]
        } else {
            groups
        }
    }

    /// Does nothing until some subtask has a folder of tests. Points that the package states itself stand.
    pub(crate) fn apply_subtasks(&mut self) {
        let Some(given) =
            self.input_format.as_ref().filter(|given| !given.format.subtasks().is_empty())
        else {
            return;
        };
        let Ok(mut root) = self.tests.tree().cloned() else { return };
        let (subtasks, secret) =
            (given.format.subtasks(), root.group("secret").map_or("", |_| "secret"));
        let folder_of = |name: &str| format!("{secret}/{name}").trim_start_matches('/').to_owned();
        let groups: Vec<_> =
            subtasks.iter().filter_map(|(name, _)| root.group(&folder_of(name))).collect();
        let states_points = |group: &&Group| {
            group.grading.most.is_some() || group.grading.points != Aggregation::Sum
        };
        if groups.is_empty() {
            return;
        }
        if self.is_scored() && groups.iter().any(states_points) {
            root.change_tests(&mut |test| {
                let own = subtasks
                    .iter()
                    .find(|(name, _)| test.name.starts_with(&(folder_of(name) + "/")));
                test.setup_mut().subtask = own.map(|(name, _)| name.clone());
            });
            self.tests = root.into();
            return;
        }
        let (samples, others): (Vec<_>, Vec<_>) =
            root.tests().into_iter().partition(|test| test.is_sample());
        let within = |test: &Test, name: &str| {
            let mut test = test.clone();
            (test.setup_mut().subtask, test.setup_mut().points_if_accepted) =
                (Some(name.to_owned()), 0.0);
            test
        };
        let fits = |test: &Test| {
            test.input.read().is_ok_and(|input| given.of(&test.setup).validate(&input).is_ok())
        };
        let mut members = vec![Vec::new(); subtasks.len()];
        for test in others {
            if let Some(own) = subtasks
                .iter()
                .position(|(name, _)| test.name.starts_with(&(folder_of(name) + "/")))
            {
                members[own].push(Member::Test(within(test, &subtasks[own].0)));
                continue;
            }
            // A test in no subtask's folder counts in each that it fits. One that fits none goes into the
            // last, where validation reports it.
            let mut fitting: Vec<_> = (0..subtasks.len())
                .filter(|&index| fits(&within(test, &subtasks[index].0)))
                .collect();
            fitting.extend(fitting.is_empty().then(|| subtasks.len() - 1));
            for index in fitting {
                let name = format!(
                    "{}/{}",
                    folder_of(&subtasks[index].0),
                    test.name.trim_start_matches("secret/")
                );
                members[index]
                    .push(Member::Test(Test { name, ..within(test, &subtasks[index].0) }));
            }
        }
        let worth = |points| Grading {
            points: Aggregation::AllOrNothing(points),
            most: Some(points),
            ..Grading::default()
        };
        let groups = subtasks.iter().zip(members).map(|((name, points), members)| {
            Member::Group(Group {
                name: folder_of(name),
                grading: worth(f64::from(*points)),
                members,
            })
        });
        let sample = Group {
            name: "sample".to_owned(),
            grading: worth(0.0),
            members: samples.into_iter().cloned().map(Member::Test).collect(),
        };
        self.tests = Group::of_subtasks(sample, groups.collect()).into();
        self.scoring = Scoring::Maximised;
        // A wrong solution may well pass a subtask.
        self.solutions
            .iter_mut()
            .filter(|solution| !solution.is_accepted())
            .for_each(|solution| solution.is_accepted_overall = None);
    }
}

impl Group {
    /// As olympiads score: the samples do not count, and any subtask earns its points by itself.
    pub(crate) fn of_subtasks(mut sample: Group, subtasks: Vec<Member>) -> Self {
        sample.grading.is_ignored = true;
        let secret = Group {
            name: "secret".to_owned(),
            grading: Grading { accepts_if_any: true, ..Grading::default() },
            members: subtasks,
        };
        Self { members: vec![Member::Group(sample), Member::Group(secret)], ..Self::default() }
    }
}
