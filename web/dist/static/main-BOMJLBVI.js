import"/static/chunk-J4ABAHFK.js";
