import{a as o}from"/static/chunk-KGTXPVPB.js";import"/static/chunk-AMA7UGOF.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-ZYAM4V2I.js";export{o as KeepOffer};
