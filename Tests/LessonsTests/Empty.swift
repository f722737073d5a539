// SwiftPM needs one file in each target.
