import{a as o}from"/static/chunk-P3SIGUVS.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-4EQFSC6R.js";export{o as HeadStarts};
