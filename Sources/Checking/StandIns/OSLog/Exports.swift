// `import OSLog` brings all of `os`. It is a module of its own because each alias needs one.
@_exported import StandInOS
