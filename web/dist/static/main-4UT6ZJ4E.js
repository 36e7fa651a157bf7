import"/static/chunk-S3U63VI6.js";
