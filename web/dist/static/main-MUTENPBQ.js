import"/static/chunk-F42BU52K.js";
