@tool
class_name QuoinBundle
extends Resource
## A [code].quoin[/code] file, for a [QuoinControl] to show.
##
## It stands for the file, which the control reads. Since a scene depends on it as on any
## resource, the file goes into an exported game, and may be moved in the FileSystem dock.
