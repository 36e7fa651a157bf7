import"/static/chunk-7AVFYDNK.js";
