import{a as o}from"/static/chunk-O32RUDXL.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-WIXDXUSR.js";export{o as HeadStarts};
