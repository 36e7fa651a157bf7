import{a as o}from"/static/chunk-2IW6G6AH.js";import"/static/chunk-S3U63VI6.js";export{o as HeadStarts};
