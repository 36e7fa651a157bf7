import"/static/chunk-SSR6AVCH.js";
