// This folder is a target only so that editors can complete names in it. Exercise 6 uses the kit.
@_exported import LessonKit
