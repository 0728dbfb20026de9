//! Hands the library's groups of workloads to criterion.

use criterion::Criterion;

pub fn run(groups: &[&str]) {
    let mut criterion = Criterion::default().configure_from_args();
    for &name in groups {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(20);
        let timed = tetris3d::workloads(name, &mut |case, work| {
            group.bench_function(case, |bencher| bencher.iter(&mut *work));
        });
        timed.unwrap_or_else(|reason| panic!("cannot run the {name} benchmarks: {reason}"));
    }
    criterion.final_summary();
}
