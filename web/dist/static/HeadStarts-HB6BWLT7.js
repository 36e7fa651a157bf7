import{a as o}from"/static/chunk-5WIQZXZ7.js";import"/static/chunk-4ZGEQQTP.js";export{o as HeadStarts};
