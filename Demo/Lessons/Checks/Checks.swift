// An exercise uses the kit's `Purse` with no import, and so must its solution.
@_exported import LessonKit

/// The check of each exercise, in the order of the lessons.
///
/// This program holds the solutions, and runs these checks on them for the expected traces. A
/// student's answer is compiled apart, with its one file from this folder. So a check may use
/// nothing but the libraries and its exercise.
let checks: [Check] = [
  check1(), check2(), check3(), check4(), check5(), check6(), check7(), check8(), check9(),
  check10(),
]
