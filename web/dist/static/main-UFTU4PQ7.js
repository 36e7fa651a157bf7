import"/static/chunk-HHK5GYOQ.js";
